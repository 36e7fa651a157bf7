import"/static/chunk-WTDKSV75.js";
