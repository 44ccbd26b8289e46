import { lazyPackage } from '../model/lazy.ts'

export const serialising = lazyPackage<typeof import('hast-util-to-html')>('hast-util-to-html')
