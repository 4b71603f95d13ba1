import type { Point } from '../../shared/formats/protein.ts';
import { mean } from './protein-file.ts';

type Matrix = number[][];

/** Each doubles the power, so this parts eigenvalues that differ only in their last digit. */
const SQUARINGS = 64;

/** How far each point lies from its partner, after the rotation and shift that give the least sum of squares. */
export function distancesAfterFit(fixed: Point[], moving: Point[]): number[] {
  const [target, source] = [centred(fixed), centred(moving)];
  const turned = product(source, transposed(bestRotation(product(transposed(source), target))));
  return turned.map((point, at) =>
    Math.hypot(...point.map((value, axis) => value - (target[at]?.[axis] ?? 0))),
  );
}

/** Horn's method (1987). It finds a quaternion, which cannot be a reflection. */
function bestRotation(covariance: Matrix): Matrix {
  const [xx = 0, xy = 0, xz = 0, yx = 0, yy = 0, yz = 0, zx = 0, zy = 0, zz = 0] = covariance.flat();
  const [w = 1, x = 0, y = 0, z = 0] = leadingEigenvector([
    [xx + yy + zz, yz - zy, zx - xz, xy - yx],
    [yz - zy, xx - yy - zz, xy + yx, zx + xz],
    [zx - xz, xy + yx, yy - xx - zz, yz + zy],
    [xy - yx, zx + xz, yz + zy, zz - xx - yy],
  ]);
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
    [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
    [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
  ];
}

/** Of a symmetric matrix. Once a shift has made all its eigenvalues positive, each row of a high power lies along it. */
function leadingEigenvector(matrix: Matrix): number[] {
  const shift = Math.hypot(...matrix.flat()) + 1;
  let power = matrix.map((row, at) => row.with(at, (row[at] ?? 0) + shift));
  for (let count = 0; count < SQUARINGS; count += 1) {
    const size = Math.hypot(...power.flat());
    const scaled = power.map((row) => row.map((value) => value / size));
    power = product(scaled, scaled);
  }
  const longest = power.reduce((a, b) => (Math.hypot(...b) > Math.hypot(...a) ? b : a));
  return longest.map((value) => value / Math.hypot(...longest));
}

function centred(points: Matrix): Matrix {
  const centre = transposed(points).map(mean);
  return points.map((point) => point.map((value, axis) => value - (centre[axis] ?? 0)));
}

function transposed(matrix: Matrix): Matrix {
  return (matrix[0] ?? []).map((_, column) => matrix.map((row) => row[column] ?? 0));
}

function product(left: Matrix, right: Matrix): Matrix {
  const columns = transposed(right);
  return left.map((row) =>
    columns.map((column) => row.reduce((sum, value, at) => sum + value * (column[at] ?? 0), 0)),
  );
}
