"""What a page holds besides its lesson: things that are not text, menus, and hidden elements."""

import re

from turbohtml import Element

NOT_TEXT = r"""
    script, style, template, noscript, noframes, noembed, iframe, title, xml, svg, audio, video,
    select, textarea, datalist, rt, rp, annotation, annotation-xml, a.headerlink,
    sup > a[href*="#"], a[href*="#"] > sup, [role=doc-noteref], a[epub\:type~=noteref],
    span[style*=mso-list i][style*=ignore i], a[href^="#_ftn"], a[href^="#_edn"],
    .sr-only, .sr-av, .visually-hidden, .screenreader-only, .screen-reader-text, .pagenum
"""
_HIDING = "[hidden], .hidden, .js-hidden"
_PERHAPS_HIDDEN = (
    f":is({_HIDING}, [style*=none i]):not(body, [role=tabpanel], [hidden=until-found])"
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_FURNITURE = """
    nav, footer:not(blockquote > footer), [role=navigation], [role=contentinfo], [role=search],
    div:is(#footer, .footer, #siteFooter), button:not(h2 *, h3 *, h4 *),
    a[href^="#"]:is([class*=skip i], [id*=skip i], .visually-hidden-focusable)
"""
# Pages older than <nav> name their menus instead. A lesson may use these names too.
_NAMED_MENUS = """
    :is(div, ul, ol, p, table, td):is(
        #nav, .nav, #navigation, .navigation, #navbar, .navbar, #menu, .menu, #siteNav, #skipNav,
        #breadcrumb, .breadcrumb, #breadcrumbs, .breadcrumbs, .pagination, .nav-buttons)
"""


def furniture_in(body: Element) -> set[Element]:
    return {
        element
        for element in body.select(_FURNITURE) + list(filter(_is_menu, body.select(_NAMED_MENUS)))
        if not element.select_one("main, h1")  # left unclosed, it swallowed the lesson
    }


def hidden_in(body: Element) -> set[Element]:
    return {
        element
        for element in body.select(_PERHAPS_HIDDEN)
        if _NOT_DISPLAYED.search(element.attr("style") or "") or element.matches(_HIDING)
    }


def is_slide(hidden: Element) -> bool:
    """Whether it is set out for reading, as data for a script is not."""
    return hidden.select_one("p, li, h1, h2, h3, h4") is not None


def _is_menu(element: Element) -> bool:
    """Whether it is mostly links. One inside another is not measured again."""
    if element.parent and element.parent.closest(_NAMED_MENUS):
        return False
    linked = sum(len("".join(link.text.split())) for link in element.iter_elements("a"))
    return 2 * linked >= len("".join(element.text.split()))
