// Keeps the keys pressed in a widget from JupyterLab, which takes them for its own commands.
function occamKeepKeys(el) {
  el.dataset.lmSuppressShortcuts = "true";
  el.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.target.tagName !== "TEXTAREA") return;
    event.preventDefault(); // JupyterLab does so even when its shortcuts are suppressed.
    document.execCommand("insertLineBreak"); // Unlike setting the value, this can be undone.
  });
}
