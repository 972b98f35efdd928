"""MkDocs hooks that make a site of Markdown pages which are written to be read in the repository.

The site has the repository's own paths, so the same relative links work in both. The hooks add the pages from outside
docs/, write the API reference from `__all__`, show the source files that pages link to, and turn formulas into MathML.
"""

import html
import os
import re
import sys
from importlib import import_module
from pathlib import Path

from latex2mathml.converter import convert
from mkdocs.structure.files import File, InclusionLevel
from pygments.formatters import HtmlFormatter

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PAGES_OUTSIDE_DOCS = ("README.md", "CHANGELOG.md", "instances/README.md", "encodings/*.md")
API_PAGES = {"api/tlverify.md": "tlverify", "api/families.md": "tlverify.families"}
BUILT_BY_USERS = ("ConceptClass", "Scheme")

# Code is matched too, so that what only looks like a link inside it is passed over.
CODE_OR_LINK = re.compile(r"(?s)```.*?```|`[^`\n]*`|(?<!!)\[(?P<text>[^][]*)\]\((?P<path>[^):#\s]+)(?:#[^)\s]*)?\)")
FORMULA = re.compile(r'(?s)<(?P<tag>span|div) class="arithmatex">\\[(\[](?P<latex>.*?)\\[)\]]</(?P=tag)>')


def on_config(config):
    """Fills in the sections that mkdocs.yml leaves empty."""
    encodings = sorted(ROOT.glob("encodings/*.md"), key=lambda page: (page.name != "README.md", page.name))
    sections = {"API reference": list(API_PAGES), "Encodings": [_uri(page) for page in encodings]}
    for entry in config.nav:
        if isinstance(entry, dict):
            entry.update({title: pages for title, pages in sections.items() if title in entry})


def on_files(files, config):
    """Places every page at its path in the repository, and adds the generated ones."""
    in_docs = [file for file in files if file.src_dir == config.docs_dir]
    for file in in_docs:
        files.remove(file)
    paths = [Path(file.abs_src_path).resolve() for file in in_docs if not file.inclusion.is_excluded()]
    paths += [path for pattern in PAGES_OUTSIDE_DOCS for path in sorted(ROOT.glob(pattern))]
    for path in paths:
        files.append(File(_uri(path), str(ROOT), config.site_dir, config.use_directory_urls))

    generated = {uri: _api_page(module) for uri, module in API_PAGES.items()}
    generated["css/manual.css"] = (HERE / "manual.css").read_text(encoding="utf-8")
    generated["css/pygments.css"] = HtmlFormatter().get_style_defs(".highlight")
    for uri, content in generated.items():
        files.append(File.generated(config, uri, content=content))

    for source in sorted(_linked_files(path for path in paths if path.suffix == ".md") - set(paths)):
        content = f"# {source.name}\n\nThis is the file `{_uri(source)}`.\n\n{_listing(source)}"
        files.append(File.generated(config, f"{_uri(source)}.md", content=content, inclusion=InclusionLevel.NOT_IN_NAV))


def on_page_markdown(markdown, page, config, files):
    """Points a link to a source file at its listing, and leaves only the text of a link to a folder."""

    def relink(link):
        if link["path"]:
            target = _target(ROOT / page.file.src_uri, link)
            if target.is_dir():
                return link["text"]
            if f"{_uri(target)}.md" in files.src_uris:
                return f"[{link['text']}]({link['path']}.md)"
        return link[0]

    return CODE_OR_LINK.sub(relink, markdown)


def on_page_content(content, page, config, files):
    """Browsers draw MathML themselves, so a formula needs no script and no font from elsewhere."""

    def mathml(formula):
        math = convert(html.unescape(formula["latex"]), display="block" if formula["tag"] == "div" else "inline")
        return f'<{formula["tag"]} class="formula">{math}</{formula["tag"]}>'

    return FORMULA.sub(mathml, content)


def _api_page(module):
    """A section for each name in the module's `__all__`, as this checkout has it.

    tlverify loads its names lazily, which mkdocstrings cannot follow, so each is cited where it is defined.
    """
    if str(ROOT / "src") not in sys.path:
        sys.path.insert(0, str(ROOT / "src"))
    package = import_module(module)
    lines = [f"# {module}", package.__doc__.partition("\n\nExamples:")[0]]
    for name in sorted(package.__all__, key=lambda name: (name[0].isupper(), name)):
        if f"{module}.{name}" not in API_PAGES.values():
            member = getattr(package, name)
            lines.append(f"::: {member.__module__}.{member.__qualname__}{_options_for(member)}")
    return "\n\n".join(lines)


def _options_for(member):
    """Hides what the source shows and users never meet: a family's rows, and the constructor of a result."""
    if hasattr(member, "__wrapped__"):
        return "\n    options: {show_signature_annotations: false}"
    if isinstance(member, type) and member.__name__ not in BUILT_BY_USERS:
        return "\n    options: {merge_init_into_class: false}"
    return ""


def _linked_files(pages):
    links = ((page, link) for page in pages for link in CODE_OR_LINK.finditer(page.read_text(encoding="utf-8")))
    targets = {_target(page, link) for page, link in links if link["path"]}
    return {target for target in targets if target.is_file() and target.is_relative_to(ROOT)}


def _listing(source):
    language = {".cff": "yaml", ".lean": "lean4", "": "text"}.get(source.suffix, source.suffix[1:])
    try:
        return f"``````{language}\n{source.read_text(encoding='utf-8').rstrip()}\n``````"
    except UnicodeDecodeError:
        return "It is not text, so look for it in the repository."


def _target(page, link):
    return (page.parent / link["path"]).resolve()


def _uri(path):
    return Path(os.path.relpath(path, ROOT)).as_posix()
