"""The discord.py adapter. It only translates."""
