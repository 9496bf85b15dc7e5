from django.contrib.auth.views import LogoutView
from django.urls import path

from quizsite.accounts.views import instructors, session, sign_up

urlpatterns = [
    path("sign-in/", session.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", session.ChangePassword.as_view(), name="password"),
    path("invitation/<slug:secret>/", sign_up.invitation, name="invitation"),
    path("join/<slug:code>/", sign_up.join, name="join"),
    path("instructors/", instructors.instructors, name="instructors"),
    path(
        "instructors/invitations/<id:invitation_id>/withdraw/",
        instructors.withdraw,
        name="withdraw_invitation",
    ),
]
