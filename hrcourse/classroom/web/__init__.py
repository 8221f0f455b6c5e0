"""The class server: Tornado, with one WebSocket for each page."""
