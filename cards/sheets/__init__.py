"""Card sheets: CSV and XLSX files, read as people save them and written to be read again."""
