"""The project as a whole: settings, URLs, the ASGI and Celery apps, and the launcher."""

import gc

# Loading makes little garbage, and a request's objects are freed without the collector.
gc.set_threshold(10_000)
