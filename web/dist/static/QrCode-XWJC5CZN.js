import{a as o}from"/static/chunk-S62LHK4T.js";import"/static/chunk-PO25FBJN.js";export{o as QrCode};
