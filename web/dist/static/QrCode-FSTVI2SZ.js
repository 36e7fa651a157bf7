import{a as o}from"/static/chunk-U5S4C2UF.js";import"/static/chunk-J4ABAHFK.js";export{o as QrCode};
