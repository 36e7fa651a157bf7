import{a as o}from"/static/chunk-2VLMMXSA.js";import"/static/chunk-B6MXSWU2.js";export{o as QrCode};
