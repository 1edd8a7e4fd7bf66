"""The web door's HTTP side: the page's files, downloads, and the upgrade to a WebSocket.

Nothing here touches a transport, so a plain request has the same admission, limits and write path
as any other message to the hub.
"""
