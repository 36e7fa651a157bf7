import"/static/chunk-FCLY2M4X.js";
