# The browser, phones and the system's dialogs.
