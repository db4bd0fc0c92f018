import os

import django

django.setup()

from django.contrib.auth.models import User
from home.models import Article, HomePage

User.objects.create_superuser(os.environ["ACCOUNT"], "ada@example.com", os.environ["PASSWORD"])
home = HomePage.objects.get()

# The pages get the ids 4 to 9, in this order.
for title in ["Harbour", "Orchard", "Quarry", "Meadow", "Mill pond", "Mill lane"]:
    article = home.add_child(instance=Article(title=title, body=f"<p>About the <b>{title.lower()}</b>.</p>", live=False))
    revision = article.save_revision()
    if title != "Orchard":
        revision.publish()

# The last page has enough children for three pages of its listing.
for number in range(1, 131):
    article.add_child(instance=Article(title=f"Plot {number}", body="<p>A plot.</p>"))
