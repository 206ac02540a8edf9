"""Is this cloud's FullCP region nonconvex, where, by how much, and how sure is that?"""

from explorer.ui import page
from explorer.ui.fullcp.inspector import view

page.run(view)
