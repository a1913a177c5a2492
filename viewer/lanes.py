"""How each method is told apart wherever it appears: by a hue and by a stroke."""

from zlib import crc32

from extraction.methods import METHODS

# As many as static/css/tokens.css defines.
_HUES, _STROKES = 12, 8


def _looks() -> tuple[dict[str, tuple[int, int]], list[tuple[int, int]]]:
    """A hue and a stroke for each built-in method, and the pairs left for outside systems."""
    usual = [method.id for method in METHODS.values() if method.by_default]
    others = [method.id for method in METHODS.values() if not method.by_default]
    hues = range(len(usual), _HUES)
    spare = [(hue, (hue + turn) % _STROKES) for turn in range(_STROKES) for hue in hues]
    looks = {method_id: (number, number % _STROKES) for number, method_id in enumerate(usual)}
    return looks | dict(zip(others, spare, strict=False)), spare[len(others) :]


_BUILT_IN_LOOKS, _SPARE_LOOKS = _looks()


def lane_classes(method_id: str) -> str:
    """The classes that set a method's `--lane` colour, `--stroke` image and SVG `--dasharray`."""
    spare = _SPARE_LOOKS[crc32(method_id.encode()) % len(_SPARE_LOOKS)]
    hue, stroke = _BUILT_IN_LOOKS.get(method_id, spare)
    return f"hue-{hue} stroke-{stroke}"
