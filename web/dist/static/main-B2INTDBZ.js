import"/static/chunk-2WVZ5K5U.js";
