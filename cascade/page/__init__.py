"""The HTML page that shows stories. Notebooks, the HTML writer and the reports all use it."""
