# Publishes the book. Turn it on under Settings > Pages > Source > GitHub Actions.
name: Publish the book

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - id: pages
        uses: actions/configure-pages@v6
      - run: make book
        env:
          OCCAM_SITE: ${{ steps.pages.outputs.base_url }}
          OCCAM_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      # Binder and JupyterHub open notebooks from a repository, not from a site.
      - name: Put the notebooks that work alone on the branch "launch"
        run: |
          export GIT_INDEX_FILE="$RUNNER_TEMP/launch-index"
          git --work-tree=_build/html/_sources add --all --force
          # A JupyterHub merges each update into the student's copy, so keep the history.
          parent=()
          if git fetch --depth=1 origin launch; then parent=(-p FETCH_HEAD); fi
          commit=$(git -c user.name=github-actions -c user.email=actions@github.com \
            commit-tree "$(git write-tree)" "${parent[@]}" -m "Notebooks that work alone")
          git push origin "$commit:refs/heads/launch"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
