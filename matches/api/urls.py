"""The routes for matches."""

from django.urls import path

from matches.api import account, lists, lobby, play, queue, setup

urlpatterns = [
    # Routes are tried in order, so the busiest comes first.
    path("matches/<slug:id>/commands", play.Commands.as_view()),
    path("matches", lobby.Matches.as_view()),
    path("matches/<slug:id>", play.OneMatch.as_view()),
    path("matches/<slug:id>/fill", setup.Fill.as_view()),
    path("matches/<slug:id>/invitations", setup.Invitations.as_view()),
    path("matches/<slug:id>/invitations/<slug:player>", setup.OneInvitation.as_view()),
    path("matches/<slug:id>/decline", setup.Decline.as_view()),
    path("matches/<slug:id>/ready", lobby.Ready.as_view()),
    path("matches/<slug:id>/join", lobby.Join.as_view()),
    path("matches/<slug:id>/leave", lobby.Leave.as_view()),
    path("matches/<slug:id>/cancel", lobby.Cancel.as_view()),
    path("matches/<slug:id>/start", lobby.Start.as_view()),
    path("matches/<slug:id>/events", play.Entries.as_view()),
    path("matches/<slug:id>/rematch", lobby.Rematch.as_view()),
    path("me/delete", account.Deletion.as_view()),
    path("me/export", account.MyData.as_view()),
    path("me/matches", lists.MyMatches.as_view()),
    path("me/invitations", lists.MyInvitations.as_view()),
    path("queue", queue.Queue.as_view()),
    path("games/<slug:game>/leaderboard", queue.Leaderboard.as_view()),
]
