from quizsite.lms.models.webhook import Delivery, DeliveryState, Webhook

__all__ = ["Delivery", "DeliveryState", "Webhook"]
