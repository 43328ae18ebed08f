"""A picture as PNG, for places that take no SVG. It has the light colours, and a font of its own."""

import struct
import zlib
from hashlib import sha256
from importlib.resources import files
from math import sqrt
from xml.etree import ElementTree

from movenext.views.diagrams import refusal

MARK = b"tEXtSoftware\0movenext"
"""A marker that is in every PNG that movenext has drawn."""
_ZOOM = 2
"""The scale, which keeps it sharp on a projector or a dense screen."""
_LONGEST_SIDE, _MOST_PIXELS = 32_000, 50_000_000
"""The largest image that browsers and slide programs open."""
_HEADER_SIZE = 33
_STYLE = 'text { font-family: "IBM Plex Mono" !important; }'


def rendered(svg: str) -> bytes:
    from resvg_py import svg_to_bytes

    root = ElementTree.fromstring(svg)
    width, height = float(root.attrib["width"]), float(root.attrib["height"])
    zoom = min(_ZOOM, _LONGEST_SIDE / max(width, height), sqrt(_MOST_PIXELS / (width * height)))
    if zoom < 1:
        size = f"{width:,.0f} by {height:,.0f} pixels"
        raise refusal(f"this picture is {size}, too large for a PNG; use --format svg, or draw less with --method")
    fonts = files("fontpkg_ibm_plex_mono") / "files"
    # The system's fonts supply only what this one lacks, such as Chinese.
    font_files = [str(fonts / f"IBMPlexMono-{weight}.ttf") for weight in ("Regular", "Bold")]
    image = svg_to_bytes(svg, zoom=zoom, background="white", font_files=font_files, style_sheet=_STYLE)
    return image[:_HEADER_SIZE] + _chunk(MARK) + _chunk(_digest(svg)) + image[_HEADER_SIZE:]


def shows(image: bytes, svg: str) -> bool:
    """Whether `image` was rendered from `svg`. Its pixels may differ from one machine to the next."""
    return _digest(svg) in image


def _digest(svg: str) -> bytes:
    return b"tEXtComment\0sha256 of the SVG: " + sha256(svg.encode()).hexdigest().encode()


def _chunk(typed: bytes) -> bytes:
    return struct.pack(">I", len(typed) - 4) + typed + struct.pack(">I", zlib.crc32(typed))
