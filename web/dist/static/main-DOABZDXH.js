import"/static/chunk-MP6OWYEL.js";
