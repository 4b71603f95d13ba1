import type { Script } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Rule } from './rule.ts';
import { hasWord, LATITUDE, LONGITUDE } from './units.ts';

const FLAT_DISTANCES = /^([cp]?dist|euclidean(_distances)?|pairwise_distances|distance_matrix)$/;
const SETS_CRS = /^(set_crs|st_set_crs|st_crs|proj4string|crs)$/;

/** One that is scaled, as by the cosine of the latitude, is not. */
function isPlainDifference(script: Script, term: Term | undefined, axis: RegExp): boolean {
  const value = term && script.valueOf(term);
  return Boolean(
    value?.is('operation', /^-$/) &&
    value.parts.length === 2 &&
    value.parts.every((part) => hasWord(part, axis)),
  );
}

function spansBothAxes(script: Script, terms: (Term | undefined)[]): boolean {
  return [LATITUDE, LONGITUDE].every((axis) => terms.some((term) => isPlainDifference(script, term, axis)));
}

function takesCoordinates(script: Script, call: Term): boolean {
  const metric = (call.given('metric', 'method') ?? call.parts.slice(1).find((part) => part.is('string')))
    ?.text;
  if (metric && !/euclid/.test(metric)) return false;
  const points = call.parts[0] ? script.valueOf(call.parts[0]).within() : [];
  const names = (axis: RegExp): boolean => points.some(({ name }) => axis.test(name.toLowerCase()));
  const isProjected = points.some(
    (term) => term.is('operation') || term.is('call', /transform|proj|crs|utm|xy|cart/i),
  );
  return names(LATITUDE) && names(LONGITUDE) && !isProjected;
}

export const flatEarth: Rule = {
  check: 'domain.distance',
  severity: 'warning',
  find(script) {
    const squared = (term: Term): Term | undefined =>
      term.is('operation', /^\^$/) && term.parts[1]?.text === '2' ? term.parts[0] : undefined;
    // The nearest cell of a grid is commonly found so.
    const findsNearest = (term: Term): boolean =>
      Boolean(term.around((outer) => outer.is('call', /^(argmin|idxmin|which\.min)$/)));
    return [
      ...script.all('operation', /^\+$/).filter(({ parts }) => spansBothAxes(script, parts.map(squared))),
      ...script.all('call', /^hypot$/).filter(({ parts }) => spansBothAxes(script, parts)),
      ...script.all('call', FLAT_DISTANCES).filter((call) => takesCoordinates(script, call)),
    ]
      .filter((term) => !findsNearest(term))
      .map((at) => ({
        at,
        message: `${code(at)} measures a straight line in degrees, though a degree of longitude shrinks towards the poles. Use a great-circle distance, or project the points first.`,
      }));
  },
};

function makesGeometry(script: Script, call: Term): boolean {
  if (call.name === 'st_as_sf') return call.named.has('coords');
  if (!/^Geo(DataFrame|Series)$/.test(call.name)) return /^SpatialPoints(DataFrame)?$/.test(call.name);
  const shapes = call.given('geometry') ?? call.parts[0];
  const makers = (shapes ? script.valueOf(shapes).within() : []).filter((term) =>
    term.is('call', /^(points_from_xy|Point|LineString|Polygon)$/),
  );
  return makers.some((maker) => !maker.given('crs'));
}

export const noCrs: Rule = {
  check: 'domain.crs',
  severity: 'warning',
  find(script) {
    const setsLater =
      script.all('call', /set_crs$/).length > 0 ||
      script
        .all('assignment')
        .some(
          ({ parts: [target] }) => SETS_CRS.test(target?.name ?? '') && (target?.owner ?? target?.is('call')),
        );
    return script
      .all('call')
      .filter((call) => !setsLater && makesGeometry(script, call) && !call.given('crs', 'proj4string'))
      .map((at) => ({
        at,
        message: `${code(at)} makes geometry with no coordinate reference system, so distances, areas and joins have no meaning. Give it one, such as EPSG:4326 for latitude and longitude.`,
      }));
  },
};
