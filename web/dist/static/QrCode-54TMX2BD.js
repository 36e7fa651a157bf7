import{a as o}from"/static/chunk-AG52E3QO.js";import"/static/chunk-B4FOEDII.js";export{o as QrCode};
