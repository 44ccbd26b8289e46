/** Why a record cannot be added safely. Its message is a clause that follows "Not fixed:". */
export class Obstacle extends Error {}

/** The result of `work`, or the obstacle that it met. */
export function orObstacle<Result>(work: () => Result): Result | Obstacle {
  try {
    return work()
  } catch (error) {
    if (error instanceof Obstacle) return error
    throw error
  }
}
