"""What the screens are made of: functions that draw cabinets, tables and charts on a canvas."""
