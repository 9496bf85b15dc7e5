"""What is on the pages of a PDF."""

import pypdfium2


def pages_of(pdf):
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    return [" ".join(text.replace("\u200b", "").split()) for text in texts]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def picture_count(pdf):
    kinds = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    return sum(len(list(page.get_objects(kinds))) for page in pypdfium2.PdfDocument(pdf))


def narrowest_margin(pdf):
    """In millimetres, from any text to the left, right or lower edge of its page."""
    gaps = []
    for page in pypdfium2.PdfDocument(pdf):
        text = page.get_textpage()
        for left, bottom, right, _top in map(text.get_rect, range(text.count_rects())):
            gaps += [left, bottom, page.get_width() - right]
    return min(gaps) * 25.4 / 72
