import"/static/chunk-C37QVFE7.js";
