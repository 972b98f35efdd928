# The manual as a site: `mkdocs serve`, or `mkdocs build --strict --site-dir FOLDER`. It loads nothing from the network.
site_name: tlverify
site_description: Exact, certified combinatorial dimensions of finite concept classes
use_directory_urls: false # so that the pages also open as files
hooks: [docs/site/hooks.py]
exclude_docs: /site/
watch: [README.md, CHANGELOG.md, encodings, instances/README.md, src]

theme:
  name: readthedocs
  highlightjs: false # it would come from another host; Pygments colours the code instead
  navigation_depth: 2
  sticky_navigation: false # it would scroll the search field out of sight
extra_css: [css/pygments.css, css/manual.css]

# Paths start at the top of the repository. The hook fills in the two empty sections.
nav:
  - Overview: README.md
  - docs/tutorial.md
  - docs/definitions.md
  - Guides:
      - docs/define.md
      - docs/games.md
      - docs/find.md
      - docs/conjectures.md
      - docs/classes.md
      - docs/online.md
      - docs/metric.md
      - docs/teaching.md
      - docs/pictures.md
      - docs/long-runs.md
  - Results:
      - docs/atlas.md
      - docs/papers.md
      - instances/README.md
  - Proofs:
      - docs/trust.md
      - docs/certificates.md
      - docs/lean.md
  - Reference:
      - docs/reference.md
      - docs/formats.md
      - docs/performance.md
      - docs/architecture.md
      - CHANGELOG.md
  - API reference: []
  - Encodings: []

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - toc:
      permalink: "#"
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # the anchors of a forge
  - pymdownx.arithmatex:
      generic: true
      inline_syntax: [dollar]
      block_syntax: [dollar]
  - pymdownx.escapeall
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search:
      min_search_length: 2 # VC, DS, NT
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: google
            docstring_options: # one entry may explain several parameters
              warn_missing_types: false
              warn_unknown_params: false
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 2
            inherited_members: true
            merge_init_into_class: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            separate_signature: true
            show_signature_annotations: true
