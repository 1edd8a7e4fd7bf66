"""The protocol's codec. Clients match its lines with patterns, so their wording is fixed."""
