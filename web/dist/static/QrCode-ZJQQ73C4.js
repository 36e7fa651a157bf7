import{a as o}from"/static/chunk-AFQ4OYZF.js";import"/static/chunk-TIVO4ZWU.js";export{o as QrCode};
