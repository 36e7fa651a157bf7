import"/static/chunk-FA4SJFX5.js";
