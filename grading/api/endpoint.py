from uuid import UUID

from grading.access import find_attempt, find_attempt_as
from grading.models import Attempt
from quizzes.api.endpoint import Endpoint


class AttemptEndpoint(Endpoint):
    def attempt(self, attempt_id: UUID) -> Attempt:
        return find_attempt_as(self.request.user, attempt_id, self.operation.roles).attempt

    def own_attempt(self, attempt_id: UUID) -> Attempt:
        return find_attempt(self.request.user, attempt_id, own=True).attempt
