"""The players' routes."""

from django.urls import path

from players.api import profiles, views

urlpatterns = [
    path("auth/guest", views.Guests.as_view()),
    path("me", views.Me.as_view()),
    path("me/ledger", views.Ledger.as_view()),
    path("me/friends", profiles.Friends.as_view()),
    path("me/friends/<slug:id>", profiles.OneFriend.as_view()),
    path("players/<slug:id>", profiles.OneProfile.as_view()),
    path("players/<slug:id>/history", profiles.History.as_view()),
]
