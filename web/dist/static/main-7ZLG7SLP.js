import"/static/chunk-KRRLMTBY.js";
