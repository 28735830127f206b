// The room's address: components/room.py.
