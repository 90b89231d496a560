"""The one reader of CSV, TSV and XLSX tables."""
