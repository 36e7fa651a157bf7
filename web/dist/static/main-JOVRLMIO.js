import"/static/chunk-IEEQ4HHB.js";
