"""Finds regions that occur twice, in one image or in two, even if flipped, rotated, rescaled or cropped.

Blobs that look alike propose a mapping from one place to another. It counts only if the fine texture
agrees too, because two honest bands or cells have the same shape but not the same noise.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

ENDINGS = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp"}
MAX_PANELS = 200
MAX_SIDE = 1000
MAX_BLOBS = 800
MAX_PAIRS = 250
MIN_SIDE = 24
MIN_BLOBS = 5
MIN_AREA = 900
MIN_CORRELATION = 0.7
SLIDES = np.arange(8) * np.pi / 8
PATCH = np.linspace(-5, 5, 9)[None, :] + 1j * np.linspace(-5, 5, 9)[:, None]
# Left, top, right and bottom, in the pixels of the file.
Box = tuple[int, int, int, int]


@dataclass
class Panel:
    """Places are complex numbers, x + iy. A blob's frame is its size times its direction."""

    path: Path
    box: Box
    grey: np.ndarray
    zoom: float
    places: np.ndarray
    frames: np.ndarray
    patches: np.ndarray


def sample(grey: np.ndarray, places: np.ndarray) -> np.ndarray:
    return ndimage.map_coordinates(grey, [places.imag, places.real], order=1, mode="nearest")


def find_blobs(grey: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The extrema of a difference of Gaussians, each with its surroundings turned to its own direction."""
    found = []
    step = 0.5 if max(grey.shape) <= MAX_SIDE / 2 else 1.0
    height, width = grey.shape
    layer = sample(grey, np.arange(0, width, step) + 1j * np.arange(0, height, step)[:, None])
    sigmas = 1.6 * 2 ** (np.arange(6) / 3)
    blur = 0.5 / step
    while min(layer.shape) >= 16:
        levels = np.stack([ndimage.gaussian_filter(layer, np.sqrt(s**2 - blur**2)) for s in sigmas])
        strength = np.abs(np.diff(levels, axis=0))
        peaks = (strength == ndimage.maximum_filter(strength, 3)) & (strength > 0.002)
        for level in (1, 2, 3):
            rows, columns = np.nonzero(peaks[level])
            best = np.argsort(-strength[level, rows, columns])[:MAX_BLOBS]
            rows, columns = rows[best], columns[best]
            places = columns + 1j * rows
            around = sample(levels[level], places[:, None, None] + sigmas[level] * PATCH)
            slope = (around * PATCH * np.exp(-(np.abs(PATCH) ** 2) / 18)).sum(axis=(1, 2))
            frames = sigmas[level] * np.exp(1j * np.angle(slope))
            patches = sample(levels[level], places[:, None, None] + frames[:, None, None] * PATCH)
            found.append((strength[level, rows, columns], places * step, frames * step, patches))
        layer, step, blur = levels[3, ::2, ::2], step * 2, 1.59
    if not found:
        return np.empty(0, complex), np.empty(0, complex), np.empty((0, *PATCH.shape))
    strengths, places, frames, patches = (np.concatenate(part) for part in zip(*found))
    best = np.argsort(-strengths)[:MAX_BLOBS]
    patches = patches[best] - patches[best].mean(axis=(1, 2), keepdims=True)
    return places[best], frames[best], patches / (np.linalg.norm(patches, axis=(1, 2), keepdims=True) + 1e-9)


def find_panels(grey: np.ndarray) -> list[Box]:
    """A figure's panels are the solid shapes on its white paper. Anything else is one panel."""
    solid = ndimage.maximum_filter(ndimage.minimum_filter(grey < 0.98 * grey.max(), 9), 9)
    shapes, _ = ndimage.label(solid)
    large = [box for box in ndimage.find_objects(shapes) if min(solid[box].shape) >= MIN_SIDE]
    if not any(solid[box].mean() > 0.95 for box in large):
        return [(0, 0, grey.shape[1], grey.shape[0])]
    return [(columns.start, rows.start, columns.stop, rows.stop) for rows, columns in large]


def load(path: Path) -> Iterator[Panel]:
    with Image.open(path) as file:
        if getattr(file, "n_frames", 1) > 1:
            raise ValueError(f"{path} is a stack of images. Save each as a file of its own.")
        whole = np.asarray(file if file.mode[0] in "IF" else file.convert("L"), np.float32)
    for box in find_panels(whole):
        image = Image.fromarray(whole).crop(box)
        zoom = min(1.0, MAX_SIDE / max(image.size))
        grey = np.asarray(image.resize([max(1, round(side * zoom)) for side in image.size], Image.BICUBIC))
        grey = (grey - grey.min()) / (np.ptp(grey) or 1)
        yield Panel(path, box, grey, zoom, *find_blobs(grey))


def propose(a: Panel, b: Panel, mirrored: bool) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yields affine mappings from a to b, each with the places in a that agree on it."""
    patches = a.patches[:, ::-1] if mirrored else a.patches
    likeness = patches.reshape(-1, PATCH.size) @ b.patches.reshape(-1, PATCH.size).T
    if a is b:
        likeness[np.abs(a.places[:, None] - a.places) < 12 + 2 * np.abs(a.frames)] = 0
    best = likeness.max(axis=1)
    kept = np.argsort(-best)[: min(MAX_PAIRS, (best > 0.85).sum())]
    partners = likeness.argmax(axis=1)[kept]
    source, target = a.places[kept], b.places[partners]
    flip = np.conj if mirrored else np.asarray
    turns = b.frames[partners] / flip(a.frames[kept])
    moves = turns[:, None] * flip(source - source[:, None])
    agree = np.abs(target - target[:, None] - moves) < 2 + 0.25 * np.abs(moves)
    agree &= (np.abs(turns / turns[:, None] - 1) < 0.35) & (np.abs(moves) < 150)
    terms = np.column_stack([source.real, source.imag, np.ones(len(source))])
    for _ in range(30):
        if agree.sum(axis=1).max(initial=0) < MIN_BLOBS:
            return
        seed = agree.sum(axis=1).argmax()
        members = agree[seed].copy()
        for tolerance in (16, 8, 4, 2.5, 2.5, 2):
            mapping = np.linalg.lstsq(terms[members], target[members], rcond=None)[0]
            members = np.abs(terms @ mapping - target) < tolerance
            if members.sum() < MIN_BLOBS:
                break
        agree[seed] = False
        if len(np.unique(np.round(source[members] / 4))) >= MIN_BLOBS:
            agree[members] = agree[:, members] = False
            yield mapping, source[members]


def texture(grey: np.ndarray, grain: float) -> np.ndarray:
    """Fine detail at even contrast, so that a few strong edges cannot outvote the background."""
    smooth = ndimage.gaussian_filter(grey, 0.8 * grain)
    detail = ndimage.laplace(smooth) * grain**2
    return detail / np.sqrt(ndimage.gaussian_filter(detail**2, 2 * grain) + 1e-7)


def box_of(places: np.ndarray, panel: Panel) -> list[int]:
    corners = (places.real.min(), places.imag.min(), places.real.max() + 1, places.imag.max() + 1)
    return [round(start + corner / panel.zoom) for corner, start in zip(corners, panel.box[:2] * 2)]


def confirm(a: Panel, b: Panel, mapping: np.ndarray, places: np.ndarray, reach: int) -> dict | None:
    """Lays b over a, and grows a region from the places while the textures agree, by `reach` at most."""
    along_x, along_y, shift = mapping
    determinant = (np.conj(along_x) * along_y).imag
    scale = np.sqrt(abs(determinant))
    if not 0.2 < scale < 5 or not 0.5 < abs(along_x / along_y) < 2:
        return None
    left, top = (max(0, int(axis.min()) - reach) for axis in (places.real, places.imag))
    grey = a.grey[top : int(places.imag.max()) + reach, left : int(places.real.max()) + reach]
    grid = left + np.arange(grey.shape[1]) + 1j * (top + np.arange(grey.shape[0])[:, None])
    there = along_x * grid.real + along_y * grid.imag + shift
    height, width = b.grey.shape
    usable = (there.real >= 0) & (there.real <= width - 1) & (there.imag >= 0) & (there.imag <= height - 1)
    if a is b:
        usable &= np.abs(there - grid) > 12
    overlay = sample(ndimage.gaussian_filter(b.grey, (scale - 1) / 2) if scale > 1.5 else b.grey, there)
    grain = max(1.0, 1 / scale)
    ours, theirs = texture(grey, grain), texture(overlay, grain)
    both, first, second = (
        ndimage.gaussian_filter(product, 5 * grain) for product in (ours * theirs, ours**2, theirs**2)
    )
    regions, _ = ndimage.label(usable & (both > 0.6 * np.sqrt(first * second) + 0.01))
    hits = np.bincount(regions[places.imag.astype(int) - top, places.real.astype(int) - left], minlength=2)
    region = regions == hits[1:].argmax() + 1
    if hits[1:].max() < 3 or region.sum() < MIN_AREA * grain**2:
        return None
    correlation = np.corrcoef(ours[region], theirs[region])[0, 1]
    # A stripe or an edge also fits when slid along itself. A copy fits in one place only.
    slides = [ndimage.shift(theirs, 4 * grain * np.array([np.sin(t), np.cos(t)]), order=1) for t in SLIDES]
    slid = max(np.corrcoef(ours[region], other[region])[0, 1] for other in slides)
    if not correlation >= max(MIN_CORRELATION, slid + 0.3):
        return None
    flat = ndimage.maximum_filter(grey, 3) - ndimage.minimum_filter(grey, 3) < 0.002
    mirrored = bool(determinant < 0)
    return {
        "a": {"path": a.path.as_posix(), "box": box_of(grid[region], a)},
        "b": {"path": b.path.as_posix(), "box": box_of(there[region], b)},
        "mirrored": mirrored,
        "clockwise_degrees": round(np.angle(-along_x if mirrored else along_x, deg=True)) % 360,
        "scale": round(float(scale * a.zoom / b.zoom), 2),
        "correlation": round(float(correlation), 3),
        "line_art": bool(flat[region].mean() > 0.3),
    }


def lies_in(inner: dict, outer: dict) -> bool:
    (left, top, right, bottom), box = outer["box"], inner["box"]
    return left <= (box[0] + box[2]) / 2 <= right and top <= (box[1] + box[3]) / 2 <= bottom


def compare(a: Panel, b: Panel) -> list[dict]:
    matches: list[dict] = []
    for mapping, places in (*propose(a, b, mirrored=False), *propose(a, b, mirrored=True)):
        near = confirm(a, b, mapping, places, reach=30)
        known = [(match["a"], match["b"]) for match in matches]
        known += [(second, first) for first, second in known if a is b]
        if near and not any(lies_in(near["a"], one) and lies_in(near["b"], other) for one, other in known):
            matches.append(confirm(a, b, mapping, places, reach=MAX_SIDE) or near)
    return matches


def draw(match: dict, a: Panel, b: Panel, path: Path) -> None:
    """Above, both panels with the regions marked. Below, the regions, with the second turned back."""
    sheet = Image.new("RGB", (1010, 1010), "white")
    for left, name, panel in ((0, "a", a), (510, "b", b)):
        box = [
            round((corner - start) * panel.zoom)
            for corner, start in zip(match[name]["box"], panel.box[:2] * 2)
        ]
        image = Image.fromarray(np.uint8(panel.grey * 255)).convert("RGB")
        region = ImageOps.autocontrast(image.crop(box))
        if name == "b":
            region = region.rotate(match["clockwise_degrees"], Image.BICUBIC, expand=True, fillcolor="white")
            region = ImageOps.mirror(region) if match["mirrored"] else region
        outline = [*box[:2], min(box[2], image.width - 1), min(box[3], image.height - 1)]
        ImageDraw.Draw(image).rectangle(outline, outline="#d55e00", width=1 + max(image.size) // 200)
        for top, part in ((0, image), (510, region)):
            sheet.paste(ImageOps.pad(part, (500, 500), color="white"), (left, top))
    sheet.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="+", type=Path, help="image files, or folders of them")
    parser.add_argument("--output", type=Path, required=True, help="a folder for the results")
    args = parser.parse_args()
    paths = {path for path in args.images if not path.is_dir()}
    paths |= {path for folder in args.images for path in folder.rglob("*") if path.suffix.lower() in ENDINGS}
    paths = {path for path in paths if args.output.resolve() not in path.resolve().parents}
    if not 0 < len(paths) <= MAX_PANELS:
        raise ValueError(f"found {len(paths)} images. Give 1 to {MAX_PANELS}, outside the output folder.")
    panels = [panel for path in sorted(paths) for panel in load(path)]
    usable = [panel for panel in panels if len(panel.places) >= MIN_BLOBS]
    if len(usable) > MAX_PANELS:
        raise ValueError(f"the images have {len(usable)} panels. Compare {MAX_PANELS} at most, of one kind.")
    found = [(match, a, b) for a, b in combinations_with_replacement(usable, 2) for match in compare(a, b)]
    found.sort(key=lambda each: (each[0]["line_art"], -each[0]["correlation"]))
    args.output.mkdir(parents=True, exist_ok=True)
    for number, (match, a, b) in enumerate(found, 1):
        match["sheet"] = f"match-{number}.png"
        draw(match, a, b, args.output / match["sheet"])
    plain = [panel for panel in panels if len(panel.places) < MIN_BLOBS]
    report = {
        "matches": [match for match, _, _ in found],
        "compared": [{"path": panel.path.as_posix(), "box": panel.box} for panel in usable],
        "too_plain_to_compare": [{"path": panel.path.as_posix(), "box": panel.box} for panel in plain],
    }
    (args.output / "duplicates.json").write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    print(f"Panels compared: {len(usable)}. Too plain to compare: {len(plain)}. Matches: {len(found)}.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        sys.exit(f"duplicates.py: {error}")
