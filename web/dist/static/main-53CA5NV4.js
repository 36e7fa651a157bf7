import"/static/chunk-SEYQ2HUJ.js";
