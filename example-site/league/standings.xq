---
title: League standings
---
<p class="lead">Computed from the <a href="/league/">results</a>: matches won, then the difference in games.</p>,
<table class="league">
  <tr><th>Player</th><th>Won</th><th>Lost</th><th>Games</th></tr>
  {
    for $game in //game[won]
    group by $player := string($game/player)
    let $wins := count($game[number(won) > number(lost)])
    let $for := sum($game/won), $against := sum($game/lost)
    order by $wins descending, $for - $against descending
    return
      <tr>
        <th>{ $player }</th>
        <td>{ $wins }</td>
        <td>{ count($game) - $wins }</td>
        <td>{ $for }–{ $against }</td>
      </tr>
  }
</table>
