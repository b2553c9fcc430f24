"""PDFium must never be used from two threads at once, even for different documents."""

import threading

PDFIUM = threading.RLock()
