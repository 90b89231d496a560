"""Whom each document, section and row applies to, such as one country or one grade."""
