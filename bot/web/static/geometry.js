// Points are [x, y] in the picture's pixels. A region is `{target, polygon}`; later regions are on top.
export const getDistance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

const findMinimum = (items, getKey) =>
  items.reduce((best, item) => (getKey(item) < getKey(best) ? item : best), items[0]);

/** Returns `region` with the `centre` of its bounding box and the `radius` of the largest circle in that box. */
export function measureRegion(region) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const coordinates = region.polygon.map((point) => point[axis]);
    return [Math.min(...coordinates), Math.max(...coordinates)];
  });
  const radius = Math.min(right - left, bottom - top) / 2;
  return { ...region, centre: [(left + right) / 2, (top + bottom) / 2], radius };
}

const listEdges = (polygon) => polygon.map((point, index) => [polygon.at(index - 1), point]);

function containsPoint(polygon, [x, y]) {
  const crossesRay = ([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  return listEdges(polygon).filter(crossesRay).length % 2 === 1;
}

function getEdgeDistance([[x1, y1], [x2, y2]], [x, y]) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const fraction = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) || 0));
  return getDistance([x1 + fraction * dx, y1 + fraction * dy], [x, y]);
}

/** Returns the topmost region that contains `point`, else the nearest within `maxDistance`, else undefined. */
export function findRegionAt(regions, point, maxDistance) {
  const getGap = ({ polygon }) => Math.min(...listEdges(polygon).map((edge) => getEdgeDistance(edge, point)));
  return (
    regions.findLast(({ polygon }) => containsPoint(polygon, point)) ??
    findMinimum(
      regions.filter((region) => getGap(region) <= maxDistance),
      getGap,
    )
  );
}

/** Returns the nearest region from `origin` in the direction of the unit vector, preferring those in line with it. */
export function findRegionTowards(regions, origin, [directionX, directionY]) {
  const getOffsets = ({ centre }) => {
    const [dx, dy] = [centre[0] - origin.centre[0], centre[1] - origin.centre[1]];
    return { along: dx * directionX + dy * directionY, across: Math.abs(dx * directionY - dy * directionX) };
  };
  return findMinimum(
    regions.filter((region) => getOffsets(region).along > 1),
    (region) => getOffsets(region).along + 2 * getOffsets(region).across,
  );
}
