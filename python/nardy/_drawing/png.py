"""A drawing as pixels, through resvg."""

from nardy._support.errors import NardyError

_FONTS = "Arial, Helvetica, DejaVu Sans, Liberation Sans, Noto Sans, sans-serif"


def png(svg: str, zoom: int = 2) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ModuleNotFoundError:
        raise NardyError("writing PNG needs resvg: pip install 'nardy[formats]'") from None
    # resvg does not ask the system which font "sans-serif" is.
    return bytes(svg_to_bytes(svg_string=svg.replace("sans-serif", _FONTS), zoom=zoom))
