title: Occam's Workbook
author: the Occam's Workbook contributors
copyright: "2027"
logo: book/_static/logo.svg
only_build_toc_files: true
exclude_patterns: [_build, .venv, src, tests, docs, "**.ipynb_checkpoints"]

# The extension runs a chapter itself, when its stored outputs are out of date.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  favicon: book/_static/logo.svg
  home_page_in_navbar: true

sphinx:
  config:
    # Listed in full, to leave out the default ones that fetch from other servers.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments  # Idle, but Jupyter Book always configures it.
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx.ext.autodoc
      - sphinx.ext.githubpages
      - sphinx.ext.napoleon
      - occam.publish.extension
    myst_heading_anchors: 3
    autodoc_typehints: none
    autodoc_member_order: bysource
    napoleon_use_ivar: true
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_context: { default_mode: auto }
    html_theme_options:
      home_page_in_toc: true
      navbar_persistent: []
      use_fullscreen_button: false
      toc_title: On this page
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
      logo: { alt_text: "" }
