"""The probes: whether this process is up, and whether it can serve matches."""

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cards.models import Card
from players.rest.problems import Unavailable


class Alive(APIView):
    authentication_classes = ()
    schema = None

    def get(self, request: Request) -> HttpResponseBase:
        return Response({"status": "ok"})


class Ready(Alive):
    """Redis is not asked: without it, commands still succeed."""

    def get(self, request: Request) -> HttpResponseBase:
        if not Card.objects.exists():
            raise Unavailable("There are no cards yet. Run `scorebook load_starter_cards`.")
        return super().get(request)
