"""The flat kit that panels and dialogs are drawn with."""
