"""Notification history and test notifications, through Apple's library."""

from appstoreserverlibrary.models.NotificationHistoryRequest import (
    NotificationHistoryRequest,
)
from appstoreserverlibrary.models.NotificationTypeV2 import NotificationTypeV2
from appstoreserverlibrary.models.Subtype import Subtype
from harness import DAY, START, StoreTest


class History(StoreTest):
    def test_pages_and_filters(self):
        store = self.serve()
        alice = store.ids("buy alice news.weekly", "buy bob coins", "advance 175 days")[0]

        def count(*dates, **filters):
            return [len(page) for page in store.notification_pages(*dates, **filters)]

        self.assertEqual(count(), [20, 7])
        self.assertEqual(count(transactionId=alice), [20, 6])
        self.assertEqual(count(START + DAY, START + 15 * DAY), [2])
        self.assertEqual(count(notificationType=NotificationTypeV2.ONE_TIME_CHARGE), [1])
        self.assertEqual(
            count(
                notificationType=NotificationTypeV2.SUBSCRIBED,
                notificationSubtype=Subtype.RESUBSCRIBE,
            ),
            [0],
        )

        self.assertFails(4000012, count, START - 6 * DAY)
        self.assertFails(4000013, count, START + DAY, START)
        self.assertFails(4000015, count, None)
        self.assertFails(4000018, lambda: count(notificationSubtype=Subtype.UPGRADE))
        self.assertFails(
            4000019, lambda: count(transactionId=alice, notificationType=NotificationTypeV2.TEST)
        )
        self.assertFails(4040010, lambda: count(transactionId="1"))
        self.assertFails(
            4000014,
            store.api.get_notification_history,
            "7",
            NotificationHistoryRequest(START, START + 1),
        )
        self.assertFails(4040007, store.api.request_test_notification)

    def test_a_test_notification(self):
        hook = self.webhook()
        store = self.serve("--webhook", hook.url)
        token = store.api.request_test_notification().testNotificationToken
        store.run()
        status = store.api.get_test_notification_status(token)
        self.assertEqual([status.signedPayload], hook.take())
        self.assertEqual(
            store.notification(status.signedPayload).notificationType, NotificationTypeV2.TEST
        )
        self.assertEqual([a.rawSendAttemptResult for a in status.sendAttempts], ["SUCCESS"])
        self.assertFails(4000020, store.api.get_test_notification_status, "junk")
        self.assertFails(4040008, store.api.get_test_notification_status, token + "0")
