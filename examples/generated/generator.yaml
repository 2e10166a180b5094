# Settings for openapi-python-client.
content_type_overrides:
  image/svg+xml: text/plain
# Otherwise it formats the client with Ruff, which must then be on the PATH.
post_hooks: []
