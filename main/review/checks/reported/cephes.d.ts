// The package has types, which its `exports` hide.
declare module 'cephes' {
  export const compiled: Promise<void>;
  /** The regularised incomplete beta function. */
  export function incbet(a: number, b: number, x: number): number;
  /** The regularised upper incomplete gamma function. */
  export function igamc(a: number, x: number): number;
}
