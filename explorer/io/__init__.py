"""Files in and out: tables, scenes, links and reports."""
