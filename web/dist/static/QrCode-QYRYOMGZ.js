import{a as o}from"/static/chunk-JPUB3QK2.js";import"/static/chunk-ZYAM4V2I.js";export{o as QrCode};
