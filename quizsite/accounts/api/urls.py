from django.urls import path

from quizsite.accounts.api import invitations, people, rosters

urlpatterns = [
    path("me/", people.Me.as_view()),
    path("courses/<id:course_id>/people/", people.People.as_view()),
    path("courses/<id:course_id>/roster/", rosters.Roster.as_view()),
    path("courses/<id:course_id>/join-link/", invitations.JoinLink.as_view()),
    path("courses/<id:course_id>/invitations/", invitations.Links.as_view()),
    path("courses/<id:course_id>/invitations/mail/", invitations.Mail.as_view()),
    path("people/<id:membership_id>/", people.Person.as_view()),
    path("people/<id:membership_id>/enrol/", people.EnrolAgain.as_view()),
    path("people/<id:membership_id>/place/", people.TakePlace.as_view()),
    path("people/<id:membership_id>/link/", invitations.PersonalLink.as_view()),
]
