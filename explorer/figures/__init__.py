"""Results in, Plotly figures out, as plain dicts. No statistics happen here."""
